import { button, expect, expectPainted, test } from './support/fixtures';
import { FEED, feedFile, reply, startStage } from './support/stage';

test('with site access withheld, the popup offers to fix it, and no redirect is followed', async ({
  launch,
  stage,
}) => {
  const spoor = await launch();
  const view = await spoor.open('/options.html');
  await spoor.connect(['bad.example']);
  const settings = await spoor.open('chrome://extensions');
  const setAccess = (hostAccess) =>
    settings.evaluate((change) => chrome.developerPrivate.updateExtensionConfiguration(change), {
      extensionId: new URL(spoor.urlOf('/')).host,
      hostAccess,
    });
  await setAccess('ON_CLICK');
  const popup = await spoor.open('/popup.html');
  await expect(button(popup, 'Allow site access')).toBeVisible();

  const files = await startStage();
  const open = { 'access-control-allow-origin': '*', 'access-control-allow-headers': 'token' };
  files.on('/', reply(200, feedFile(['a.example']), open));
  stage.on(FEED, (request, response) =>
    reply(request.method === 'GET' ? 302 : 204, '', { ...open, location: files.url })(request, response),
  );
  await button(view, 'Sync now').click();
  await expect(view.getByRole('alert')).toContainText('access to all sites');
  expect(files.seen('/')).toEqual([]);
  files.close();

  const page = await spoor.visit('bad.example');
  await setAccess('ON_ALL_SITES');
  await expect(button(popup, 'Allow site access')).toBeHidden();
  await expectPainted(page, ['bad.example']);
});
