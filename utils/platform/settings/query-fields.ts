// The fields that a query searches for each type of value. A setting such as `{ "splunk.ip": ["dest"] }` replaces one line.

export const FIELD_TYPES = ['domain', 'ip', 'url', 'email', 'md5', 'sha1', 'sha256', 'sha512', 'certificate'] as const;

export type FieldType = (typeof FIELD_TYPES)[number];

export type QueryLanguage = 'defender' | 'sentinel' | 'splunk' | 'elastic' | 'sigma';

export type QueryFields = Record<string, string[]>;

/** In KQL a field starts with its table, and in Sigma with the category of its log source. */
const STANDARD = {
  'defender.domain':
    'DeviceNetworkEvents.RemoteUrl DeviceFileEvents.FileOriginUrl EmailUrlInfo.UrlDomain UrlClickEvents.Url ' +
    'EmailEvents.SenderFromDomain EmailEvents.SenderMailFromDomain',
  'defender.ip':
    'DeviceNetworkEvents.RemoteIP DeviceFileEvents.FileOriginIP EmailEvents.SenderIPv4 EmailEvents.SenderIPv6',
  'defender.url': 'DeviceNetworkEvents.RemoteUrl DeviceFileEvents.FileOriginUrl EmailUrlInfo.Url UrlClickEvents.Url',
  'defender.email': 'EmailEvents.SenderFromAddress EmailEvents.SenderMailFromAddress',
  'defender.md5': 'DeviceFileEvents.MD5 DeviceProcessEvents.MD5',
  'defender.sha1': 'DeviceFileEvents.SHA1 DeviceProcessEvents.SHA1',
  'defender.sha256': 'DeviceFileEvents.SHA256 DeviceProcessEvents.SHA256 EmailAttachmentInfo.SHA256',
  'sentinel.domain':
    '_Im_Dns.DnsQuery _Im_WebSession.Url EmailUrlInfo.UrlDomain EmailEvents.SenderFromDomain EmailEvents.SenderMailFromDomain',
  'sentinel.ip':
    '_Im_NetworkSession.DstIpAddr _Im_NetworkSession.SrcIpAddr _Im_WebSession.DstIpAddr _Im_Dns.DnsResponseName',
  'sentinel.url': '_Im_WebSession.Url EmailUrlInfo.Url',
  'sentinel.email': 'EmailEvents.SenderFromAddress EmailEvents.SenderMailFromAddress',
  'sentinel.md5': '_Im_FileEvent.TargetFileMD5 _Im_ProcessCreate.TargetProcessMD5',
  'sentinel.sha1': '_Im_FileEvent.TargetFileSHA1 _Im_ProcessCreate.TargetProcessSHA1',
  'sentinel.sha256': '_Im_FileEvent.TargetFileSHA256 _Im_ProcessCreate.TargetProcessSHA256 EmailAttachmentInfo.SHA256',
  'sentinel.sha512': '_Im_FileEvent.TargetFileSHA512 _Im_ProcessCreate.TargetProcessSHA512',
  'splunk.domain': 'query answer url_domain dest src_user_domain',
  'splunk.ip': 'dest src dest_ip src_ip answer',
  'splunk.url': 'url',
  'splunk.email': 'src_user return_addr',
  'splunk.md5': 'file_hash process_hash',
  'splunk.sha1': 'file_hash process_hash',
  'splunk.sha256': 'file_hash process_hash',
  'splunk.sha512': 'file_hash process_hash',
  'splunk.certificate': 'ssl_hash',
  'elastic.domain':
    'dns.question.name dns.question.registered_domain url.domain url.registered_domain destination.domain ' +
    'destination.registered_domain tls.client.server_name',
  'elastic.ip': 'destination.ip source.ip dns.resolved_ip',
  'elastic.url': 'url.full url.original',
  'elastic.email': 'email.from.address email.sender.address',
  'elastic.md5': 'file.hash.md5 process.hash.md5 email.attachments.file.hash.md5',
  'elastic.sha1': 'file.hash.sha1 process.hash.sha1 email.attachments.file.hash.sha1',
  'elastic.sha256': 'file.hash.sha256 process.hash.sha256 email.attachments.file.hash.sha256',
  'elastic.sha512': 'file.hash.sha512 process.hash.sha512 email.attachments.file.hash.sha512',
  'elastic.certificate': 'tls.server.hash.sha256 tls.server.hash.sha1 tls.server.hash.md5',
  'sigma.domain': 'dns.query proxy.cs-host network_connection.DestinationHostname',
  'sigma.ip': 'firewall.dst_ip firewall.src_ip proxy.cs-host network_connection.DestinationIp',
  'sigma.url': 'proxy.c-uri',
  'sigma.md5': 'process_creation.Hashes',
  'sigma.sha1': 'process_creation.Hashes',
  'sigma.sha256': 'process_creation.Hashes',
};

export const DEFAULT_QUERY_FIELDS: QueryFields = Object.fromEntries(
  Object.entries(STANDARD).map(([name, fields]) => [name, fields.split(' ')]),
);

/** The setting with one line as it was typed. A line that is the standard one is not kept, so that it can improve. */
export function withFields(setting: QueryFields, name: string, text: string): QueryFields {
  const { [name]: replaced, ...others } = setting;
  const fields = text.split(/[\s,;]+/).filter(Boolean);
  return fields.join() === (DEFAULT_QUERY_FIELDS[name] ?? []).join() ? others : { ...others, [name]: fields };
}

const TABLE_AND_COLUMN = { shape: /^[a-z_]\w*(?:\.[a-z_]\w*)+$/i, example: 'DeviceNetworkEvents.RemoteIP' };

/** A field's name goes into the query as it is, so it may hold nothing that the language would read as more than a name. */
const FIELD_NAMES: Record<QueryLanguage, { shape: RegExp; example: string }> = {
  defender: TABLE_AND_COLUMN,
  sentinel: TABLE_AND_COLUMN,
  splunk: { shape: /^[a-z_][\w.{}-]*$/i, example: 'dest_ip' },
  elastic: { shape: /^[a-z_@][\w.-]*$/i, example: 'destination.ip' },
  sigma: { shape: /^[a-z]\w*\.[a-z_][\w.-]*$/i, example: 'firewall.dst_ip' },
};

const LINE_NAME = new RegExp(`^(${Object.keys(FIELD_NAMES).join('|')})\\.(?:${FIELD_TYPES.join('|')})$`);

/** What is wrong with one line of the setting, if anything is. */
export function problemWithFields(name: string, fields: string[]): string | undefined {
  const language = LINE_NAME.exec(name)?.[1] as QueryLanguage | undefined;
  if (!language) return `"${name}" is not a language and a type, such as splunk.domain.`;
  const { shape, example } = FIELD_NAMES[language];
  const bad = fields.find((field) => !shape.test(field));
  return bad === undefined ? undefined : `"${bad}" is not a field such as ${example}.`;
}
