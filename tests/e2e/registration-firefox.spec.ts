import { CAMPAIGN } from '../../sandbox/campaign';
import { expectText, fill, press } from './support/firefox';
import { expect, test } from './support/fixtures';
import { reply } from './support/stage';

test('Firefox shows an age with no key, and follows no redirect to plain HTTP', async ({ firefox, stage }) => {
  await fill(firefox.options, 'RDAP bootstrap address', `${stage.url}/rdap/`);
  const panel = await firefox.open(`/sidepanel.html?q=${CAMPAIGN.lure}`);
  await expectText(panel, 'a list from 127.0.0.1');
  await press(panel, 'Turn on registration data (RDAP)');
  await expectText(panel, 'registered in the last 30 days');
  // Had it been followed, the test's proxy would have answered 403, which reads as a refusal.
  stage.on('/rdap/ip/', reply(302, '', { location: 'http://plain.site.test/' }));
  await expectText(await firefox.open('/sidepanel.html?q=192.0.2.1'), 'redirected to plain HTTP');
  expect(stage.seen('/rdap/ip/')).not.toEqual([]);
});
