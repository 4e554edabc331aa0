import type { Report } from './schema.js';
import { changeOf, checkLabel } from './wording.js';

/** GitHub Actions workflow commands that put each fix on its line. */
export function annotationsOf({ checks, fixes }: Report): string[] {
  const byId = new Map(checks.map((check) => [check.id, check]));
  return fixes.map((fix) => {
    const reasons = fix.patches.slice(0, 5).flatMap(({ check: id, index }) => {
      const check = byId.get(id);
      const region = check?.regions.find((candidate) => candidate.id === check.patches[index].regionId);
      return check ? `${checkLabel(check)}${region ? `: ${region.summary}` : ''}` : [];
    });
    const title = fix.conflict ? 'Design fix left out' : 'Design fix';
    const message = [changeOf(fix), ...reasons, ...(fix.conflict ? [fix.conflict.message] : [])].join('\n');
    const properties = `file=${fix.path.replace(/[%\r\n:,]/g, encodeURIComponent)},line=${fix.line},col=${fix.column},title=${title}`;
    return `::${fix.conflict ? 'warning' : 'error'} ${properties}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
  });
}
