import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**'];
const EXACT_MATH = 'sqrt|abs|floor|ceil|round|trunc|min|max|sign|imul|PI|SQRT2|SQRT1_2';

export default defineConfig(
  { ignores: ['**/dist', 'data', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  ts.configs.strict,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['{apps,packages}/*/src/**/*.{ts,tsx}', 'bench/**/*.ts'],
    ignores: TESTS,
    extends: [ts.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  // Playwright reads a fixture's needs from its first parameter, which must be a pattern even when it has none.
  { files: ['e2e/**'], rules: { 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] } },
  { files: ['apps/web/src/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  {
    // A record must re-run to the same bits on every JavaScript engine. A house is a player, whose picks are logged.
    files: ['packages/{engine,games}/src/**/*.ts'],
    ignores: [...TESTS, 'packages/games/src/*/house/**'],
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
      'no-restricted-syntax': [
        'error',
        { selector: '[operator=/^\\*\\*=?$/]', message: '** differs between JavaScript engines.' },
        {
          selector: `MemberExpression[object.name='Math'][property.name!=/^(${EXACT_MATH})$/]`,
          message: 'Rules use only the exact Math functions.',
        },
      ],
    },
  },
);
