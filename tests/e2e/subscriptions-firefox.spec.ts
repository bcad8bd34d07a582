import { expectText, fill, press } from './support/firefox';
import { expect, test } from './support/fixtures';
import { reply, startStage } from './support/stage';

test('in Firefox a subscription is redirected without its secret, and never to plain HTTP', async ({
  firefox,
  stage,
}) => {
  const mirror = await startStage();
  const { options } = firefox;
  stage.on('/list', reply(302, '', { location: `${mirror.url}/list` }));
  // Had it been followed, the test's proxy would have answered 403, which reads as a refusal.
  mirror.on('/list', reply(302, '', { location: 'http://plain.site.test/' }));
  await fill(options, 'Credentials', 'header');
  await fill(options, 'Header name', 'Auth-Key');
  await fill(options, 'Header value', 'sesame');
  await fill(options, 'List address', `${stage.url}/list`);
  await press(options, 'Subscribe');
  await expectText(options, 'redirected to plain HTTP');
  const secretsAt = (server) => new Set(server.seen('/list').map(({ headers }) => headers['auth-key']));
  expect([secretsAt(stage), secretsAt(mirror)]).toEqual([new Set(['sesame']), new Set([undefined])]);
  mirror.close();
});
