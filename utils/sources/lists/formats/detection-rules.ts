// What a YARA, Suricata or Snort rule looks like.

const YARA_NAME = String.raw`(?:(?:private|global)[ \t]+)*rule[ \t]+\w+\s{0,20}(?::[\w\s]{0,200})?`;

/** The first line of a rule, whose brace may be on the next. */
export const YARA_RULE = new RegExp(String.raw`^${YARA_NAME}(?:\{.*)?$`);
export const YARA_END = /^\s?\}|^(?=.*condition:).*\}\s*$/;
export const NETWORK_RULE = /^(?:alert|drop|reject|pass)\s+\S+\s.*(?:->|<>)\s.*/;

const WHOLE_YARA_RULE = new RegExp(String.raw`^${YARA_NAME}\{`, 'm');

/** As in the cell of a table that shares rules among its indicators. */
export const isDetectionRule = (text: string) => WHOLE_YARA_RULE.test(text) || NETWORK_RULE.test(text);
