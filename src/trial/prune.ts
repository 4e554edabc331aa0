import { STEP_WEIGHT } from '../look/steps.js';
import type { Look } from '../look/types.js';
import { area, gap, intersect, whole } from '../model/geometry.js';
import { differenceIn } from '../pixels/metrics.js';
import { layoutShare } from './gain.js';
import type { Fix, Repair } from './kept.js';
import type { Workbench } from './workbench.js';

/** With more patches than this, the page had many mistakes, and those that are left say nothing against any one. */
const FEW_FIXES = 2;
const BESIDE_PX = 24;

/** Drops the patches that later ones have made needless. */
export async function prune(bench: Workbench, state: Repair): Promise<Repair> {
  // The last edit helped when all the others were in place, unless it came in a set or only took back an earlier one.
  const last = state.fixes.at(-1);
  for (const fix of last?.inSet || last?.replaces ? state.fixes : state.fixes.slice(0, -1)) {
    // Where something is left, any earlier patch may be its cause.
    if (!fix.doubtful && !state.final.findings.length) continue;
    if (performance.now() > bench.until) break;
    await bench.inPage.call('lift', fix.key);
    const without = await bench.look();
    // Content that is out of place hides other differences, so the page can seem better without a patch that it needs.
    const displaced = layoutShare(without) > layoutShare(state.final) + STEP_WEIGHT;
    if (without.mismatch <= state.final.mismatch + 1 && !displaced)
      Object.assign(state, { final: without, fixes: state.fixes.filter((one) => one !== fix) });
    else await bench.inPage.call('apply', fix.key, fix.candidate.knob.id, fix.draft.effects);
  }
  return state;
}

/** Drops the added declarations that a later patch of the same property has left with no effect. This takes no screenshot. */
export async function withoutIdle({ inPage }: Workbench, state: Repair): Promise<Repair> {
  let { fixes } = state;
  const painted = async (): Promise<string> => JSON.stringify(await inPage.call('snapshot'));
  for (const [at, fix] of state.fixes.entries()) {
    const { knob } = fix.candidate;
    if (!knob.missing || !state.fixes.slice(at + 1).some(({ candidate }) => candidate.knob.asked === knob.asked)) continue;
    const before = await painted();
    await inPage.call('lift', fix.key);
    if ((await painted()) === before) fixes = fixes.filter((one) => one !== fix);
    else await inPage.call('apply', fix.key, knob.id, fix.draft.effects);
  }
  return { ...state, fixes };
}

/**
 * Moving content to where something like it is in the design closes a step without mending anything. Such a patch gives itself
 * away twice: something is still wrong beside it, and no fewer pixels differ than at the start.
 */
export async function withoutCoverUps(bench: Workbench, start: Look, state: Repair): Promise<Repair> {
  const { fixes, final } = state;
  if (fixes.length > FEW_FIXES || start.limits.level === 'lossy') return state;
  const isSuspect = ({ aim }: Fix): boolean =>
    aim.type === 'step' && final.findings.some((one) => one.node === aim.node || gap(one.rect, aim.rect) < BESIDE_PX);
  const suspects = fixes.filter(isSuspect);
  if (!suspects.length || differingPixels(final) < differingPixels(start) * 0.97) return state;
  for (const { key } of suspects) await bench.inPage.call('lift', key);
  const rest = fixes.filter((one) => !suspects.includes(one));
  return { ...state, fixes: rest, final: rest.length ? await bench.look() : start };
}

function differingPixels({ pair: { page, design }, limits }: Look): number {
  const beyondPage = area(design) - area(intersect(whole(design), whole(page)));
  return differenceIn(page, design, whole(page), limits.pixels.levels).pixelCount + beyondPage;
}
