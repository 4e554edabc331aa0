const ENGINE_PARTS = ['src/pixels', 'src/look', 'src/source', 'src/capture', 'src/fixes', 'src/trial', 'src/health', 'src/figma'];
const WORKFLOW = ['src/auth', 'src/health', 'src/routes', 'src/figma', 'src/responsive', 'src/crash'];

/** What each folder may import, besides itself and src/model. Imports go one way: down this list. */
const MAY_IMPORT = {
  'src/cli': ['src/hook', 'src/mcp', 'src/session', 'src/runs', 'src/report', 'src/engine', ...WORKFLOW],
  'src/hook': ['src/mcp', 'src/session', 'src/runs', 'src/report', 'src/engine', ...WORKFLOW],
  'src/mcp': ['src/session', 'src/runs', 'src/report', 'src/engine', ...WORKFLOW],
  'src/session': ['src/runs', 'src/report', 'src/engine', ...WORKFLOW],
  'src/runs': ['src/report'],
  matchers: ['src/report', 'src/engine', ...WORKFLOW],
  reporter: ['src/report'],
  'src/report': ['src/source/apply-edits.ts'],
  'src/engine': [...ENGINE_PARTS, 'src/crash'],
  'src/responsive': ['src/capture'],
  'src/trial': ['src/capture', 'src/fixes', 'src/look', 'src/pixels'],
  'src/fixes': ['src/look', 'src/pixels'],
  'src/look': ['src/pixels'],
  'src/capture': ['src/pixels'],
  'src/crash': ['src/auth'],
  'src/health': ['src/auth', 'src/capture'],
  'src/figma': ['src/auth'],
  'src/auth': [],
  'src/routes': [],
  'src/source': [],
  'src/in-page': [],
  'src/pixels': [],
  'src/model': [],
};

const OURS = '^(src|matchers|reporter)/';
const within = (folders) => `^(${folders.join('|')})(/|$)`;

export default {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    ...Object.entries(MAY_IMPORT).map(([folder, allowed]) => ({
      name: `imports-of-${folder}`,
      severity: 'error',
      from: { path: within([folder]) },
      to: { path: OURS, pathNot: within([folder, 'src/model', ...allowed]) },
    })),
    {
      name: 'folder-missing-from-this-file',
      severity: 'error',
      from: { path: OURS, pathNot: within(Object.keys(MAY_IMPORT)) },
      to: {},
    },
    {
      name: 'browser-code-arrives-as-a-bundle',
      severity: 'error',
      from: { pathNot: within(['src/in-page', 'reporter/ui']) },
      to: { path: within(['src/in-page', 'reporter/ui']) },
    },
    {
      name: 'no-node-in-pure-or-browser-code',
      severity: 'error',
      from: { path: within(['src/model', 'src/pixels', 'src/look', 'src/fixes', 'src/in-page', 'reporter/ui']) },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'no-dev-dependency-at-run-time',
      severity: 'error',
      from: { pathNot: within(['src/in-page', 'reporter/ui']) },
      to: { dependencyTypes: ['npm-dev'], dependencyTypesNot: ['npm-peer'], pathNot: '^node_modules/@playwright/' },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^dist/' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
