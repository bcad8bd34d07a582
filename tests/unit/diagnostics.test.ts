import { expect, test, vi } from 'vitest';
import { attempt } from '../../utils/base/attempt';
import { keepErrorsWith } from '../../utils/base/error-log';
import { fail } from '../../utils/base/failure';
import { ownFrames, redactMessage } from '../../utils/worker/diagnostics/errors';

test.each([
  [
    "TypeError: Cannot read properties of undefined (reading 'rows')",
    "TypeError: Cannot read properties of undefined (reading 'rows')",
  ],
  [
    'TypeError: URL constructor: https://intranet/a?b is not a valid URL.',
    'TypeError: URL constructor: … is not a valid URL.',
  ],
  ['Error: No row for bad.example, 192.0.2.1 or 2001:db8::1', 'Error: No row for … … or …'],
  [`Error: ${'ab'.repeat(16)} by a@bad.example`, 'Error: … by …'],
  [
    'SyntaxError: Unexpected token \'x\', "my own note" is not valid JSON',
    "SyntaxError: Unexpected token 'x', … is not valid JSON",
  ],
  ["Error: No 'my own note' in 'bad.example'", 'Error: No … in …'],
  ['Error: The header opensesame was refused (400)', 'Error: The header … was refused (400)'],
])('%s is kept as %s', (message, kept) => expect(redactMessage(message, ['opensesame'])).toBe(kept));

test("of a stack, only the places in our own scripts are kept, without the extension's id", () => {
  const stack = `Error: x
    at e (chrome-extension://abcdef/chunks/popup-D_1.js:3:14)
    at https://console.example/app.js:1:2
    at chrome-extension://abcdef/sidepanel.html?q=bad.example:1:1
    t@moz-extension://0d1f6c52-7b0e/background.js:9:26`;
  expect(ownFrames(stack)).toEqual(['/chunks/popup-D_1.js:3:14', '/background.js:9:26']);
});

test('an unexpected error is logged with its stack, and an expected failure is not', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const kept = [];
  keepErrorsWith(async (report) => kept.push(report));
  await attempt(() => fail('no-key'));
  await attempt(function misstep() {
    JSON.parse('{');
  });
  expect(kept).toMatchObject([{ name: 'SyntaxError', stack: expect.stringContaining('misstep') }]);
});
