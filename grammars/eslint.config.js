import js from '@eslint/js';
import ts from 'typescript-eslint';

const treeSitterDsl = ['grammar', 'seq', 'choice', 'repeat', 'repeat1', 'optional', 'alias', 'field'];

export default ts.config(
  { ignores: ['build'] },
  js.configs.recommended,
  {
    files: ['test/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ['tree-sitter-widl/grammar.js'],
    languageOptions: { globals: Object.fromEntries(treeSitterDsl.map((name) => [name, 'readonly'])) },
  },
);
