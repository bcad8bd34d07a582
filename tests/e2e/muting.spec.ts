import { button, expect, expectPainted, test } from './support/fixtures';

const verdictsIn = (view) => view.getByRole('list', { name: 'Verdicts' }).getByRole('listitem');

async function pasteBenign(view, text) {
  if (!(await view.getByLabel('Values to judge').isVisible())) await button(view, 'Add verdicts').click();
  await view.getByLabel('Values to judge').fill(text);
  await button(view, 'Benign').click();
}

test('muting a URL with no path leaves its address known, and can be undone', async ({ spoor }) => {
  const list = await spoor.panel('Verdicts');
  await spoor.connect(['203.0.113.24']);
  const page = await spoor.visit('<p>203.0.113.24<p>hxxp://203.0.113[.]24:8080/');
  const panel = await spoor.lookUp('hxxp://203.0.113[.]24:8080/');
  await button(panel, 'Benign').click();
  await expect(panel.locator('.toast')).toContainText(/^Benign: hxxp:.*24:8080\//);
  await page.bringToFront();
  await expectPainted(page, ['203.0.113.24']);
  await button(panel, 'Undo').click();
  await expectPainted(page, ['203.0.113.24', '203.0.113[.]24']);
  await expect(verdictsIn(list)).toHaveCount(0);
});

test('a pasted pattern shows as Benign, and one press lifts it', async ({ spoor }) => {
  const list = await spoor.panel('Verdicts');
  await spoor.connect(['a.bad.example']);
  await pasteBenign(list, '*.bad[.]example\nnot one!');
  await expect(list.getByRole('alert')).toContainText('"not one!" is not an indicator');
  await pasteBenign(list, '*.bad[.]example');
  await expect(verdictsIn(list)).toHaveText([/^\*\.bad\[\.\]exampleBenign/]);
  const panel = await spoor.lookUp('a.bad.example');
  await expect(button(panel, 'Benign')).toHaveAttribute('aria-pressed', 'true');
  await expect(panel.getByRole('group', { name: 'Your verdict' })).toContainText('on *.bad[.]example');
  await button(panel, 'Benign').click();
  await expect(button(panel, 'Benign')).toHaveAttribute('aria-pressed', 'false');
  await expect(verdictsIn(list)).toHaveCount(0);
  await button(panel, 'Undo').click();
  await expect(verdictsIn(list)).toHaveText([/^\*\.bad\[\.\]exampleBenign/]);
  await button(list, 'Judge *[.]bad[.]example').click();
  await button(list, 'Take back the verdict').click();
  await expect(button(panel, 'Benign')).toHaveAttribute('aria-pressed', 'false');
});

test('a pasted list of Benign values does not replace a Malicious verdict', async ({ spoor }) => {
  const list = await spoor.panel('Verdicts');
  await spoor.connect([]);
  const panel = await spoor.lookUp('bad.example');
  await button(panel, 'Malicious').click();
  await expect(button(panel, 'Malicious')).toHaveAttribute('aria-pressed', 'true');
  await pasteBenign(list, 'good.example\nbad.example');
  await expect(list.getByRole('alert')).toContainText('judge each by itself: bad[.]example');
  await expect(verdictsIn(list)).toHaveText([/Malicious/]);
});
