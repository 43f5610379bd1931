import css from '@eslint/css';
import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import { readdirSync } from 'node:fs';
import ts from 'typescript-eslint';
import { browserSupport } from './scripts/browser-support.js';

const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**', 'tests/**'];
/** The folders that hold React components and their styles. */
const PAGES = '{apps/web/src,packages/view/src,packages/games/*/view}';
const EXACT_MATH = 'sqrt|abs|floor|ceil|round|trunc|min|max|sign|imul|PI|SQRT2|SQRT1_2';

/** A game's id is the name of its rules' folder. */
const GAME_IDS = readdirSync(new URL('packages/games/', import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !['testing', 'node_modules'].includes(entry.name))
  .map(({ name }) => name);
const GAME = `(${GAME_IDS.join('|')})`;

const NAMING_A_GAME = [
  `Literal[value=/^${GAME}$/]`,
  `Literal.source[value=/[^\\w-]${GAME}[^\\w-]/]`,
  `Identifier[name=/^${GAME}(Spec|Rules)$/]`,
  `ObjectExpression > Property > Identifier.key[name=/^${GAME}$/]`,
].map((selector) => ({ selector, message: 'The platform names no game. Ask its spec, rules or view.' }));

const INEXACT_MATH = [
  { selector: '[operator=/^\\*\\*=?$/]', message: '** differs between JavaScript engines.' },
  {
    selector: `MemberExpression[object.name='Math'][property.name!=/^(${EXACT_MATH})$/]`,
    message: 'Rules use only the exact Math functions.',
  },
];

export default defineConfig(
  { ignores: ['**/dist', 'data', 'test-results', 'playwright-report'] },
  {
    files: ['**/*.{js,mjs,cjs,ts,tsx}'],
    ignores: ['apps/web/public/*'],
    extends: [js.configs.recommended, ts.configs.strict],
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-invalid-void-type': ['error', { allowAsThisParameter: true }],
    },
  },
  // This runs in browsers that are too old for everything else.
  {
    files: ['apps/web/public/*.js'],
    extends: [js.configs.recommended],
    languageOptions: { ecmaVersion: 5, sourceType: 'script', globals: globals.browser },
  },
  {
    files: [`${PAGES}/**/*.css`],
    language: 'css/css',
    plugins: { css, browsers: browserSupport },
    rules: { 'browsers/css': 'error' },
  },
  {
    files: [
      `${PAGES}/**/*.{ts,tsx}`,
      'packages/{client,protocol}/src/**/*.ts',
      'packages/games/*/{,scene/}*.ts',
    ],
    // The wake lock is used only where the browser has it.
    ignores: [...TESTS, 'apps/web/src/ui/use-wake-lock.ts'],
    plugins: { browsers: browserSupport },
    rules: { 'browsers/api': 'error' },
  },
  {
    files: ['{apps,packages}/*/src/**/*.{ts,tsx}', 'packages/games/**/*.{ts,tsx}', 'bench/**/*.ts'],
    ignores: [...TESTS, '**/examples/**'],
    extends: [ts.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  // Playwright reads a fixture's needs from its first parameter, which must be a pattern even when it has none.
  {
    files: ['tests/e2e/**'],
    rules: { 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] },
  },
  { files: [`${PAGES}/**/*.{ts,tsx}`], extends: [reactHooks.configs.flat.recommended] },
  {
    files: ['{apps,packages}/*/src/**/*.{ts,tsx}'],
    // The SDK publishes the built-in games' types.
    ignores: [...TESTS, 'packages/sdk/**'],
    rules: { 'no-restricted-syntax': ['error', ...NAMING_A_GAME] },
  },
  {
    // A record must re-run to the same bits on every JavaScript engine. A house is a player, whose picks are logged.
    files: [
      'packages/engine/src/**/*.ts',
      'packages/games/*/rules/**/*.ts',
      'packages/protocol/src/arithmetic.ts',
    ],
    ignores: [...TESTS, 'packages/games/*/rules/house/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        'Date',
        'performance',
        'process',
        'crypto',
        'setTimeout',
        'setInterval',
      ],
      'no-restricted-imports': ['error', { patterns: ['node:*'] }],
      'no-restricted-syntax': ['error', ...INEXACT_MATH],
    },
  },
  {
    // A later setting of a rule replaces an earlier one, and the engine needs both.
    files: ['packages/engine/src/**/*.ts'],
    ignores: TESTS,
    rules: { 'no-restricted-syntax': ['error', ...INEXACT_MATH, ...NAMING_A_GAME] },
  },
);
