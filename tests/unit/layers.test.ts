import { expect, test } from 'vitest';
import { layerProblems } from '../../scripts/layers';

test.each([
  ['utils/matching/a.ts', "import { a } from '../sources/store';", 0],
  ['utils/sources/feed/a.ts', "export { a } from '../lists/store';", 0],
  ['components/cases/a.tsx', "import { a } from '@/utils/cases/a';\nimport { h } from 'preact';\nimport './a.css';", 0],
  ['utils/sources/a.ts', "import type { A } from '../matching/matcher';", 1],
  ['utils/sources/feed/a.ts', "export { a } from '../../cases/store';", 1],
  ['utils/sources/lists/a.ts', "await import('../../export/csv');", 1],
  ['utils/page/a.ts', "import '@/components/ui/base.css';", 1],
  ['entrypoints/popup/a.ts', "import { a } from '../../sandbox/server';", 1],
  ['components/lookup/a.tsx', "import { a } from '../../utils/service/client';", 1],
  ['components/ui/a.tsx', "import { a } from '@/utils/sources/listing';", 1],
  ['utils/page/scanner/a.ts', "import { browser } from 'wxt/browser';", 1],
  ['utils/unplaced/a.ts', '', 1],
])('%s with %j has %i problems', (file, source, count) => expect(layerProblems(file, source)).toHaveLength(count));
