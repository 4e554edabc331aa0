// `npm test`. Arguments go to Playwright: npm test -- --project=unit
import { playwrightCli, run, setUp } from './setup.mjs';

await setUp();
process.exitCode = run(process.execPath, [playwrightCli, 'test', ...process.argv.slice(2)]);
