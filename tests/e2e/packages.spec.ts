import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { CAMPAIGN } from '../../sandbox/campaign';
import { expect, expectPainted, region, test } from './support/fixtures';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const zipOf = (kind) => `.output/spoor-${version}-${kind}.zip`;
const filesIn = (kind) => unzipSync(readFileSync(zipOf(kind)));
const manifestOf = (kind) => JSON.parse(Buffer.from(filesIn(kind)['manifest.json']));

const PERMISSIONS = [
  'storage',
  'unlimitedStorage',
  'alarms',
  'contextMenus',
  'scripting',
  'declarativeNetRequestWithHostAccess',
];

test('the permissions and the CSP are pinned', () => {
  for (const [kind, permissions] of Object.entries({ chrome: [...PERMISSIONS, 'sidePanel'], firefox: PERMISSIONS })) {
    const manifest = manifestOf(kind);
    expect(manifest.permissions).toEqual(permissions);
    expect(manifest.host_permissions).toEqual(['http://*/*', 'https://*/*']);
    expect(manifest.content_security_policy).toEqual({
      extension_pages:
        "default-src 'self'; script-src 'self'; object-src 'none'; connect-src https: http:; base-uri 'none'; form-action 'none'",
    });
    for (const key of ['web_accessible_resources', 'externally_connectable', 'optional_permissions'])
      expect(manifest).not.toHaveProperty(key);
    expect(Object.keys(filesIn(kind))).toEqual(
      expect.arrayContaining(['reader.html', 'LICENSE', 'THIRD-PARTY-LICENSES.md', ...Object.values(manifest.icons)]),
    );
    expect(filesIn(kind)['content-scripts/content.js'].length).toBeLessThanOrEqual(50_000);
  }
  expect(manifestOf('chrome').minimum_chrome_version).toBe('128');
  expect(Object.keys(filesIn('sources'))).toEqual(
    expect.arrayContaining(['package-lock.json', 'README.md', 'wxt.config.ts']),
  );
});

test("Mozilla's linter finds no error", () => {
  const { stdout } = spawnSync(`npx addons-linter --output json ${zipOf('firefox')}`, {
    shell: true,
    encoding: 'utf8',
  });
  expect(JSON.parse(stdout).errors).toEqual([]);
});

test('the zip, unpacked elsewhere, does the main job', async ({ launch }) => {
  const build = mkdtempSync(join(tmpdir(), 'spoor-'));
  for (const [name, bytes] of Object.entries(filesIn('chrome'))) {
    if (name.endsWith('/')) continue;
    mkdirSync(dirname(join(build, name)), { recursive: true });
    writeFileSync(join(build, name), bytes);
  }
  const spoor = await launch({ build });
  await spoor.connect();
  await expectPainted(await spoor.visit(CAMPAIGN.lure), [CAMPAIGN.lure]);
  await expect(region(await spoor.lookUp(CAMPAIGN.lure), 'Findings')).toContainText('phishing');
  await spoor.context.close();
  rmSync(build, { recursive: true });
});
