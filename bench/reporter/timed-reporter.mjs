import fs from 'node:fs';
import path from 'node:path';
import DesignReporter from 'playwright-design-match/reporter';

/** The reporter does all of its work in onEnd. */
export default class TimedReporter extends DesignReporter {
  async onEnd(result) {
    const start = performance.now();
    await super.onEnd(result);
    const cost = { ms: performance.now() - start, megabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 };
    fs.writeFileSync(path.join(JSON.parse(process.env.BENCH).scratch, 'cost.json'), JSON.stringify(cost));
  }
}
