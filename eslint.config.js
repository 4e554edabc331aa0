import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['dist', '**/test-results', '**/design-report', '**/playwright-report', '**/.design-match']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      // Playwright reads a fixture's dependencies from its first parameter, even where it has none.
      'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.{js,mjs,cjs}'],
    // Scripts hand functions to page.evaluate.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    files: ['{src,matchers,reporter}/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'max-lines': ['error', { max: 300, skipBlankLines: true, skipComments: true }],
    },
  },
  {
    files: ['tests/**/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    // An assertion that is not awaited cannot fail its test.
    rules: { '@typescript-eslint/no-floating-promises': 'error' },
  },
);
