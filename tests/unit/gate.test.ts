import { expect, test } from 'vitest';
import { fakeBrowser } from 'wxt/testing/fake-browser';
import { gate } from '../../utils/worker/messages/gate';

const { id } = fakeBrowser.runtime;
const view = {
  id,
  url: fakeBrowser.runtime.getURL('/popup.html'),
  origin: fakeBrowser.runtime.getURL('/').slice(0, -1),
};
const page = {
  id,
  url: 'https://frame.example/',
  origin: 'https://frame.example',
  frameId: 2,
  tab: { id: 1, windowId: 1, url: 'https://top.example/' },
};
const candidate = { text: 'a.example', spelling: 'plain' };
const handle = gate({ match: (_request, { address }) => [address.tabUrl, address.url] }, { checkKey: () => 'checked' });

test('each side may send its own messages', async () => {
  expect(await handle({ name: 'checkKey' }, view)).toEqual({ value: 'checked' });
  expect(await handle({ name: 'match', request: [candidate] }, page)).toEqual({
    value: ['https://top.example/', 'https://frame.example/'],
  });
});

test.each([
  ['another extension', { name: 'checkKey' }, { ...view, id: 'other' }],
  ["a page, with a view's message", { name: 'checkKey' }, page],
  ['a page whose address only contains ours', { name: 'checkKey' }, { ...page, url: `https://a.example/${view.url}` }],
  ['a sandboxed document at our address', { name: 'checkKey' }, { ...view, origin: 'null' }],
  ['a sender with no address', { name: 'checkKey' }, { id }],
  ['a page with no tab', { name: 'match', request: [] }, { ...page, tab: undefined }],
  ['an inherited name', { name: 'toString' }, view],
  ['something that is no message', null, page],
  ['a malformed request', { name: 'match', request: [{ text: 1 }] }, page],
  ['too many candidates', { name: 'match', request: Array(2001).fill(candidate) }, page],
])('refuses %s', async (_name, message, sender) =>
  expect((await handle(message, sender)).failure.message).toBe('This message is not allowed.'),
);

test('a message from another build is not acted on', async () => {
  for (const [name, sender] of [
    ['checkKey', view],
    ['match', page],
  ]) {
    const { value, failure } = await handle({ name, request: [candidate], build: 'another' }, sender);
    expect([value, failure.kind]).toEqual([undefined, 'other-build']);
  }
});
