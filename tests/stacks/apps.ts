import type { Marked } from '../unit/source/harness.js';

export interface App {
  files: Marked;
  /** Packages that the app knows by another name than they are installed under. */
  aliases?: Record<string, string>;
}

const page = (entry: string) =>
  `<!doctype html>\n<html><body style="margin: 0; font-family: sans-serif"><div id="app"></div><div id="more"></div>\n<script type="module" src="/src/${entry}"></script></body></html>\n`;

function react(files: Marked, plugins = '', imports = ''): Marked {
  return {
    '.gitignore': 'node_modules\n',
    'index.html': page('main.jsx'),
    'vite.config.js': `import react from '@vitejs/plugin-react';\n${imports}\nexport default { plugins: [react(), ${plugins}] };\n`,
    'src/main.jsx': `import { createRoot } from 'react-dom/client';
import './index.css';
import App from './App.jsx';
createRoot(document.getElementById('app')).render(<App />);
`,
    ...files,
  };
}

const TAILWIND_APP = `const Badge = ({ children, big }) => (
  <span className={\`inline-block rounded «bg-blue-400→bg-blue-600» px-3 py-1 text-white \${big ? 'font-bold' : ''}\`}>{children}</span>
);

export default function App() {
  return (
    <main className="p-4 md:p-8">
      <h1 className="mb-2 text-2xl font-bold md:«mb-10→mb-6»">Our plans</h1>
      <p className="mb-4 text-gray-700">Every plan has unlimited projects.</p>
      <p className="mb-4 «text-gray-700→text-brand»">Cancel whenever you like.</p>
      <p className="mb-4 text-gray-700">Prices include all taxes.</p>
      <div className="flex gap-4">{['Starter', 'Growth', 'Scale'].map((name) => <Badge key={name}>{name}</Badge>)}<Badge big>Custom</Badge></div>
      <div className="mt-2 h-10 bg-night" />
      <div className="mt-2 h-6 w-40 bg-night" />
      <div className="panel">Talk to our sales team</div>
    </main>
  );
}
`;
const PANEL = '.panel {\n  @apply mt-4 «bg-red-100→bg-green-200» p-4;\n}\n';

export const APPS: Record<string, App> = {
  'CSS modules, Sass, Less, styled-components, Emotion and JSX styles': {
    files: react({
      'package.json': '{ "type": "module", "dependencies": { "react": "*" } }',
      'src/index.css': 'h1 {\n  margin: 0 0 «32px→16px»;\n}\n',
      'src/Card.module.css': '.box {\n  padding: 12px;\n}\n.title {\n  padding: 8px;\n  background: «#fca5a5→#bfdbfe»;\n}\n',
      'src/Other.module.css': '.title {\n  padding: 8px;\n  background: #eee;\n}\n',
      'src/note.less': '@mint: #bbf7d0;\n.note {\n  &-body {\n    padding: 8px;\n    background: «#fde68a→@mint»;\n  }\n}\n',
      'src/_colors.scss': '$sand: «#d9f99d→#fef08a»;\n',
      'src/List.module.scss': "@use './colors';\n.list {\n  background: colors.$sand;\n  li {\n    padding: 4px;\n  }\n}\n",
      'src/Button.jsx': `import styled from 'styled-components';

export const Quiet = styled.div\`
  padding: 8px;
  background: #f4f4f5;
\`;
export const Button = styled.div\`
  padding: 8px;
  color: \${(props) => (props.$off ? 'gray' : 'white')};
  background: «#ef4444→#2563eb»;
\`;
`,
      'src/Tag.jsx': `import styled from '@emotion/styled';

export const Tag = styled.div({ padding: 8, backgroundColor: '«#a5f3fc→#f5d0fe»' });
export const Alert = styled.div\`
  padding: «20px→8px» 12px;
  background: #fed7aa;
\`;
`,
      'src/App.jsx': `import { Button, Quiet } from './Button.jsx';
import card from './Card.module.css';
import list from './List.module.scss';
import other from './Other.module.css';
import { Alert, Tag } from './Tag.jsx';
import './note.less';

export default function App() {
  return (
    <main>
      <h1>Many ways to style</h1>
      <div className={card.box}><div className={card.title}>A module</div></div>
      <div className={other.title}>Another module</div>
      <div className="note-body">A note in Less</div>
      <ul className={list.list}><li>A Sass module</li></ul>
      <Quiet>Quiet</Quiet>
      <Button>A styled component</Button>
      <Tag>An Emotion object</Tag>
      <Alert>An Emotion template</Alert>
      <div style={{ padding: 8, background: '«#fecdd3→#c7d2fe»' }}>A style object</div>
    </main>
  );
}
`,
    }),
  },

  'Tailwind 4': {
    files: react(
      {
        'package.json': '{ "type": "module", "dependencies": { "react": "*", "tailwindcss": "*" } }',
        'src/index.css': `@import 'tailwindcss' source('./');\n@theme {\n  --color-brand: #be123c;\n  --color-night: «#7c3aed→#0f766e»;\n}\n${PANEL}`,
        'src/App.jsx': TAILWIND_APP,
      },
      'tailwind()',
      "import tailwind from '@tailwindcss/vite';",
    ),
  },

  'Tailwind 3': {
    aliases: { tailwindcss: 'tailwindcss3' },
    files: react({
      'package.json': '{ "type": "module", "dependencies": { "react": "*", "tailwindcss": "*" } }',
      'postcss.config.js': 'export default { plugins: { tailwindcss: {} } };\n',
      'tailwind.config.js':
        "export default { content: ['./src/*.jsx'], theme: { extend: { colors: { brand: { DEFAULT: '#be123c' }, night: '#0f766e' } } } };\n",
      'src/index.css': `@tailwind base;\n@tailwind components;\n@tailwind utilities;\n${PANEL}`,
      'src/App.jsx': TAILWIND_APP,
    }),
  },

  'Vue and Svelte': {
    files: {
      '.gitignore': 'node_modules\n',
      'package.json': '{ "type": "module", "dependencies": { "vue": "*", "svelte": "*" } }',
      'index.html': page('main.js'),
      'vite.config.js': `import { svelte } from '@sveltejs/vite-plugin-svelte';
import vue from '@vitejs/plugin-vue';
export default { plugins: [vue(), svelte({ configFile: false })] };
`,
      'src/main.js': `import { mount } from 'svelte';
import { createApp } from 'vue';
import Hero from './Hero.vue';
import Quote from './Quote.svelte';
createApp(Hero).mount('#app');
mount(Quote, { target: document.getElementById('more') });
`,
      'src/_theme.scss': '$sky: #bae6fd;\n',
      'src/Hero.vue': `<template>
  <section class="hero"><h1 class="title">A Vue hero</h1><p>With a scoped style</p></section>
</template>

<style scoped lang="scss">
@use './theme';
.hero {
  padding: 16px;
  background: «#fecaca→theme.$sky»;
  .title {
    margin: 0 0 «32px→20px»;
  }
}
</style>
`,
      'src/Quote.svelte': `<blockquote><p class="title">A Svelte quote</p></blockquote>

<style>
  blockquote .title {
    padding: 8px;
    background: «#fde68a→#bbf7d0»;
  }
</style>
`,
    },
  },
};
