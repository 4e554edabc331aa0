import { z } from 'zod';
import { oneLine } from '../../model/text.js';
import { listSpecs } from '../../runs/specs.js';
import { defineTool } from '../tool.js';

const TITLES_PER_SPEC = 20;

export const listSpecsTool = defineTool({
  name: 'list_specs',
  description: "Lists the project's Playwright specs, tests and projects.",
  input: { grep: z.string().optional().describe('Regex on file and title'), offset: z.int().min(0).optional() },
  output: {
    tests: z.int(),
    projects: z.array(z.string()).optional(),
    specs: z.array(z.object({ file: z.string(), tests: z.array(z.string()) })).optional(),
  },
  readOnly: true,
  async run({ grep, offset = 0 }, { bridge: { workspace }, signal }) {
    const listing = await listSpecs(workspace.requireConfig(), grep ? [`--grep=${grep}`] : [], signal);
    const projects = listing.projects.flatMap(({ name }) => name || []);
    const titles = new Map<string, Set<string>>();
    for (const { file, title } of listing.tests) titles.set(file, (titles.get(file) ?? new Set()).add(oneLine(title, 120)));

    const parts = [...titles].flatMap(([absolute, set]) => {
      const [file, all] = [workspace.relative(absolute), [...set]];
      // In slices, so that a spec with hundreds of tests can be paged through.
      return Array.from({ length: Math.ceil(all.length / TITLES_PER_SPEC) }, (_, index) => {
        const tests = all.slice(index * TITLES_PER_SPEC, (index + 1) * TITLES_PER_SPEC);
        return { text: `${file}: ${tests.join('; ')}`, data: { specs: [{ file, tests }] } };
      });
    });
    const tests = [...titles.values()].reduce((sum, set) => sum + set.size, 0);
    return {
      head: `Specs: ${titles.size}. Tests: ${tests}.`,
      data: { tests },
      parts: [{ text: projects.length ? `Projects: ${projects.join(', ')}` : '', data: { projects } }, ...parts].slice(offset),
      moreParts: (shown) => `list_specs offset=${offset + shown}`,
    };
  },
});
