// What docs/store.md tells a store is true of the manifests. `packages.spec.ts` holds the built ones to the same lists.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import config from '../../wxt.config';

const PAGE = readFileSync('docs/store.md', 'utf8');

/** The cells of each row of the table under a heading. */
function tableUnder(heading) {
  const [section] = PAGE.split(`\n## ${heading}\n`)[1].split('\n#');
  const lines = section.split('\n').filter((line) => line.startsWith('|'));
  return lines.slice(2).map((line) =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

const codesIn = (cell) => [...cell.matchAll(/`(.+?)`/g)].map(([, code]) => code);
const manifestOf = (browser) => config.manifest({ browser, command: 'build' });

test.each([
  // WXT adds this one for the entrypoint `sidepanel`.
  ['chrome', 'Chromium', ['sidePanel']],
  ['firefox', 'Firefox', []],
])('each permission in %s has a reason, and each reason a permission', (browser, name, added) => {
  const { permissions, host_permissions } = manifestOf(browser);
  const explained = tableUnder('Permissions')
    .filter(([, where, reason]) => reason && (where === 'Both' || where === name))
    .flatMap(([names]) => codesIn(names));
  expect(explained.sort()).toEqual([...permissions, ...host_permissions, ...added].sort());
});

test('the kinds of data that Firefox is told of are those that are explained', () => {
  const { required } = manifestOf('firefox').browser_specific_settings.gecko.data_collection_permissions;
  const explained = tableUnder('Data use').flatMap(([, name]) => codesIn(name));
  expect(explained.sort()).toEqual(required.toSorted());
});

test("the listing has the manifest's name and summary, which is short enough for Chrome", () => {
  const { description } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(Object.fromEntries(tableUnder('The listing'))).toMatchObject({
    Name: manifestOf('chrome').name,
    Summary: description,
  });
  expect(description.length).toBeLessThanOrEqual(132);
});
