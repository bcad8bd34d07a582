// `fetch` follows a redirect to plain HTTP, and hides the target if asked not to follow. So the browser is given rules
// that block our own plain requests to anything but loopback. To `fetch`, a blocked request is one that did not connect.
import { LOOPBACK_HOST } from '../../base/uri';
import { PRIORITIES, type Rule } from './rules';

export const HTTPS_ONLY: Rule[] = [
  { priority: PRIORITIES.blockPlainHttp, condition: { urlFilter: '|http://' }, action: { type: 'block' } },
  {
    priority: PRIORITIES.allowLoopback,
    condition: { regexFilter: `^http://(?:${LOOPBACK_HOST})(?::\\d+)?/` },
    action: { type: 'allow' },
  },
];
