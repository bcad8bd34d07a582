import { afterEach, expect, test, vi } from 'vitest';
import { nameFile, receivePdf } from '../../utils/reader/handoff/take';

afterEach(() => vi.useRealTimers());

const sourceWith = (read) => ({ open: async () => ({ status: 200, length: 0 }), read, close: vi.fn() });

test.each([
  ['https://a.example/reports/Q1%20R&D+more.PDF?token=1', 'Q1 R&D+more.PDF'],
  ['https://a.example/download/42/', '42.pdf'],
  ['https://a.example/100%', '100%.pdf'],
  ['https://a.example/?id=1', 'document.pdf'],
  ['blob:https://a.example/0d1f6c52', 'document.pdf'],
])('the PDF at %s is named %s', (url, name) => expect(nameFile(url)).toBe(name));

test('a site that falls silent is given up, and its request is ended', async () => {
  vi.useFakeTimers();
  const source = sourceWith(() => new Promise(() => {}));
  const refused = expect(receivePdf(source)).rejects.toThrow(/for 30 seconds\. Save the PDF/);
  await vi.advanceTimersByTimeAsync(30_000);
  await refused;
  expect(source.close).toHaveBeenCalledOnce();
});

test('choosing another file ends the transfer', async () => {
  const source = sourceWith(vi.fn(async () => new Uint8Array(1e6)));
  await expect(receivePdf(source, AbortSignal.abort())).rejects.toThrow('Cancelled');
  expect(source.read).toHaveBeenCalledOnce();
  expect(source.close).toHaveBeenCalledOnce();
});

test.each([
  [{ status: 410 }, ['%PDF-'], /did not give the PDF again \(410\).*works once.*Save the PDF/],
  [{ status: 0 }, [], /now redirects.*does not follow.*Save the PDF/],
  [{ status: 200 }, ['<p>Sign in'], /not a PDF.*Save the PDF/],
  [{ status: 200 }, ['%PDF-', null], /to its end/],
  [{ status: 200, length: 2e8 }, ['%PDF-'], /100 MB/],
  [{ status: 200 }, ['%PDF-', ...Array(26).fill(new Uint8Array(4e6))], /100 MB/],
])('what is not the PDF is refused, and its request is ended: %j', async (reply, pieces, message) => {
  const left = [...pieces.map((piece) => (typeof piece === 'string' ? Buffer.from(piece) : piece)), 'end'];
  const source = { ...sourceWith(async () => left.shift()), open: async () => ({ length: 0, ...reply }) };
  await expect(receivePdf(source)).rejects.toThrow(message);
  expect(source.close).toHaveBeenCalledOnce();
});
