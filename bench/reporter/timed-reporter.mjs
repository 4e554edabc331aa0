import fs from 'node:fs';
import path from 'node:path';
import DesignReporter from 'playwright-design-match/reporter';

const peakMegabytes = () => Math.round((process.resourceUsage().maxRSS * 1024) / 1e6);

/** The reporter does all of its work in onEnd. */
export default class TimedReporter extends DesignReporter {
  async onEnd(result) {
    const beforeMegabytes = peakMegabytes();
    const start = performance.now();
    await super.onEnd(result);
    const cost = { ms: performance.now() - start, beforeMegabytes, megabytes: peakMegabytes() };
    fs.writeFileSync(path.join(JSON.parse(process.env.BENCH).scratch, 'cost.json'), JSON.stringify(cost));
  }
}
