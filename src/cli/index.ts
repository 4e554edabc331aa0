#!/usr/bin/env node
// Only commander is loaded up front, so that --help and --version answer at once.
import { Command, CommanderError } from 'commander';
import { collect, number, withLogin, withProject, withThresholds } from './flags.js';
import { EXIT_ERROR, fail, printJsonError } from './output.js';

declare const PACKAGE_VERSION: string;

const JSON_FLAG = ['--json', 'print the result as JSON'] as const;

type Action = (...args: never[]) => unknown;

function lazy<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, Action>>,
  name: Name,
): (...args: unknown[]) => Promise<void> {
  return async (...args) => void (await (await load())[name](...(args as never[])));
}

const program = new Command('design-match')
  .description('Compare a live page with a design image, and get source patches that were tried in the page.')
  .version(PACKAGE_VERSION)
  .showHelpAfterError('(add --help for usage)')
  .exitOverride()
  .addHelpText('after', '\nExit codes: 0 match, 1 diff, 2 error.');

const check = program
  .command('check')
  .summary('compare a page with a design, or every design with its page')
  .description(
    'Compare a page with a design. With no design, compare it with its previous capture.\nWith no arguments, compare each file in designs/ with its route.',
  )
  .argument('[url]', 'a URL, or a route such as /pricing')
  .argument('[design]', 'a file (designs/ is searched first), an image URL or a Figma link')
  .option('--against <url>', 'compare with a second page')
  .option('--label <name>', 'the label of the previous capture')
  .option('--selector <selector>', 'compare one element')
  .option('--mask <selector>', 'leave elements out; repeatable', collect)
  .option('--wait-for-selector <selector>', 'wait until this is visible')
  .option('--viewport <WxH>', "such as 390x844; a design's own width wins")
  .option('--dark', 'use the dark colour scheme')
  .option('--timeout <ms>', 'how long the page may take to settle', number)
  .option('--repo-root <folder>', 'where the sources are')
  .option('--report <folder>', 'where to write the report (default: design-report)');
withProject(withLogin(withThresholds(check)))
  .option(...JSON_FLAG)
  .action(lazy(() => import('./commands/check.js'), 'check'));

const compare = program
  .command('compare')
  .description('compare two image files')
  .argument('<design>')
  .argument('<actual>')
  .option('-o, --output <file>', 'write the diff image to this PNG file')
  .option('--resize-fit <fit>', 'for another size: contain, fill, cover, pad or crop')
  .option('--svg-density <dpi>', '72 is one pixel per CSS px', number);
withThresholds(compare)
  .option(...JSON_FLAG)
  .action(lazy(() => import('./commands/compare.js'), 'compare'));

program
  .command('show-report')
  .description('open the HTML report')
  .argument('[folder]', 'default: design-report')
  .option('--json', 'print report.json instead')
  .action(lazy(() => import('./commands/show-report.js'), 'showReport'));

program
  .command('figma')
  .description('export Figma frames into designs/; needs FIGMA_TOKEN')
  .argument('<link>', 'a link to a frame, a section, a page or a file')
  .option('--scale <factor>', 'from 0.01 to 4 (default: 1)', number)
  .option('--name <name>', "a single frame's file name")
  .option('--force', 'replace files that were not exported from this frame')
  .option('--config <file>', 'the Playwright config beside which designs/ lies')
  .option(...JSON_FLAG)
  .action(lazy(() => import('./commands/figma.js'), 'figma'));

const captures = program.command('captures').description('list or forget labelled captures');
captures
  .command('list', { isDefault: true })
  .description('list the labels and their captures')
  .option(...JSON_FLAG)
  .action(lazy(() => import('./commands/captures.js'), 'list'));
captures
  .command('forget')
  .description("delete a label's captures")
  .argument('[label]')
  .option('--all', 'delete those of every label')
  .option(...JSON_FLAG)
  .action(lazy(() => import('./commands/captures.js'), 'forget'));

const auth = program.command('auth').description('save, list or delete login profiles');
auth
  .command('login')
  .description('save a login profile for --profile, and sign in with it')
  .argument('<profile>')
  .option('--from <file>', 'a JSON file that defines the profile')
  .option('--origin <origin>', 'a site that may receive the credentials; repeatable', collect)
  .option('--token <token>', 'a bearer token, best given as env:NAME')
  .option('--no-open', "print an OAuth provider's sign-in address without opening it")
  .option(...JSON_FLAG)
  .action(lazy(() => import('./commands/auth.js'), 'signIn'));
auth
  .command('logout')
  .description('delete a login profile and its tokens')
  .argument('<profile>')
  .option(...JSON_FLAG)
  .action(lazy(() => import('./commands/auth.js'), 'signOut'));
auth
  .command('list', { isDefault: true })
  .description('list the login profiles')
  .option(...JSON_FLAG)
  .action(lazy(() => import('./commands/auth.js'), 'list'));

program
  .command('init')
  .description('add an example spec, and print the config for Playwright and for agents')
  .option(...JSON_FLAG)
  .action(lazy(() => import('./commands/init.js'), 'init'));

const mcp = program
  .command('mcp')
  .description('serve the agent bridge over stdio')
  .option('--root <folder>', 'the project, outside which no file is read or written (default: this folder)')
  .option('--hosted', 'refuse file: URLs, private addresses and run_specs')
  .option('--allow-host <host:port>', 'an exception to --hosted; repeatable', collect);
withProject(withLogin(mcp)).action(lazy(() => import('./commands/mcp.js'), 'mcp'));

program
  .command('hook')
  .description("check the page after an agent's edit; reads a Claude Code or Cursor payload on stdin")
  .allowUnknownOption()
  .allowExcessArguments()
  .action(lazy(() => import('./commands/hook.js'), 'hook'));

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early.
  if (error.code !== 'EPIPE') throw error;
});
// Node's own exit code for these would be 1, which means a difference.
process.on('uncaughtException', (error) => void fail(error).finally(() => process.exit(EXIT_ERROR)));

program.parseAsync().catch(async (error) => {
  if (!(error instanceof CommanderError)) return fail(error);
  // Commander also throws after --help and --version.
  if (!error.exitCode) return;
  process.exitCode = EXIT_ERROR;
  printJsonError(error.message.replace(/^error: /, ''));
});
