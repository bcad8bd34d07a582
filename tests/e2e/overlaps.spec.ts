import { CAMPAIGN } from '../../sandbox/campaign';
import { digest } from '../../sandbox/random';
import { button, expect, exported, region, test } from './support/fixtures';
import { unfold } from './support/options';
import { ENRICH, reply } from './support/stage';

const { lure, portal, unlisted } = CAMPAIGN;
const findingsIn = (panel) => region(panel, 'Findings').getByRole('listitem');
const holdersIn = (panel) => region(panel, 'Stored lookups').getByRole('listitem');

async function lookUpAll(spoor, hosts) {
  let panel;
  for (const host of hosts) {
    panel = await spoor.lookUp(host);
    await expect(region(panel, 'Certificates')).toBeVisible();
  }
  return panel;
}

async function paste(panel, text) {
  await panel.getByRole('searchbox', { name: 'Look up' }).fill(text);
  await panel.keyboard.press('Enter');
}

test('what a host shares with known ones leads its findings, its evidence and its export', async ({ spoor, stage }) => {
  await spoor.connect();
  const panel = await lookUpAll(spoor, [lure, portal, unlisted]);
  await panel.setViewportSize({ width: 320, height: 700 });
  const text = 'Shares a certificate and an SSH key with 2 listed hosts.';
  await expect(findingsIn(panel).nth(1)).toHaveText(text);
  expect(JSON.parse(await exported(panel, 'JSON')).findings[1].text).toBe(text);
  await panel.keyboard.press('Escape');

  await button(panel, text).press('Enter');
  const overlaps = region(panel, 'Overlaps');
  await expect(overlaps).toBeFocused();
  await expect(overlaps.getByRole('listitem').first()).toHaveText(/\[\.\]example.*Listed.*Certificate.*SSH key/);
  expect(await panel.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);

  await unfold(panel, 'JARM');
  await button(region(panel, 'JARM'), /^[\da-f]{62}$/).click();
  await expect(holdersIn(panel)).toHaveText([/parcel-tracking.*Listed/, /depot-notice(?!.*Listed)/]);
  await button(panel, 'Back').click();
  await unfold(panel, 'SSH');
  await button(region(panel, 'SSH'), digest('Paper Heron').toUpperCase()).click();
  await expect(region(panel, 'Stored lookups')).toContainText('SSH key of 3 hosts');
  expect(await exported(panel, 'STIX 2.1')).not.toContain('"file"');
  expect(stage.seen(ENRICH)).toHaveLength(3);
});

test('a pasted certificate hash lists its hosts, and a verdict on them changes the finding', async ({
  spoor,
  stage,
}) => {
  const [sha1, md5] = [digest('one', 'sha1'), digest('one', 'md5')];
  await spoor.connect([md5]);
  const certificates = [{ HashHexedSha256: digest('one'), HashHexedSha1: sha1, HashHexedMd5: md5 }];
  stage.on(ENRICH, reply(200, { certificates }));
  const watching = await lookUpAll(spoor, ['a.example', 'b.example']);
  await expect(region(watching, 'Overlaps')).toContainText('a[.]example');
  await expect(region(watching, 'Findings')).not.toContainText('Shares');

  const panel = await spoor.lookUp(`sha1 Fingerprint=${sha1.toUpperCase().match(/../g).join(':')}`);
  await expect(region(panel, 'Stored lookups')).toContainText('Certificate of 2 hosts');
  await expect(panel.getByRole('link')).toHaveText(['crt.sh', 'Censys', 'Shodan']);
  const { objects } = JSON.parse(await exported(panel, 'STIX 2.1'));
  expect(objects.filter(({ hashes }) => hashes)).toMatchObject([
    { type: 'x509-certificate', hashes: { 'SHA-1': sha1 } },
  ]);
  expect(await exported(panel, 'Plain list')).toBe(`${sha1}\n`);
  expect(await exported(panel, 'SPL for Splunk')).toBe(`index=* (\n  ssl_hash IN ("${sha1}")\n)\n`);
  await panel.keyboard.press('Escape');

  await button(panel, 'Tick hosts').click();
  await panel.getByRole('checkbox', { name: 'b[.]example' }).uncheck();
  const bar = panel.getByRole('group', { name: 'Ticked rows' });
  for (const [verdict, hosts] of [
    ['Suspicious', '1 host marked Suspicious'],
    ['Malicious', '1 listed or Malicious host'],
  ]) {
    await button(bar, /verdict/i)
      .first()
      .click();
    await button(bar, verdict).click();
    await expect(region(watching, 'Findings')).toContainText(`Shares a certificate with ${hosts}.`);
  }

  await paste(panel, md5);
  await expect(findingsIn(panel).first()).toContainText('Listed in the feed');
  await expect(holdersIn(panel)).toHaveText([/^a\[\.\]example.*Malicious/, /^b\[\.\]example/]);

  await paste(panel, '96a6439c8f5c_96a6439c8f5c_aae71e8db6d7');
  await expect(region(panel, 'Stored lookups')).toContainText('No stored lookup has this fingerprint');
  await expect(panel.getByText('internal name')).toBeHidden();
  expect(stage.seen(ENRICH)).toHaveLength(2);
});
