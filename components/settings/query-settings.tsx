import { AS_TEXT } from '@/utils/platform/settings/as-text';
import { DEFAULT_QUERY_FIELDS } from '@/utils/platform/settings/query-fields';
import { TextSetting } from './text-setting';

export const QuerySettings = () => (
  <>
    <TextSetting
      name="queryFields"
      label="Fields for queries"
      placeholder="splunk.ip: dest, src"
      rows={3}
      hint="A line here replaces the standard line of the same name. With no fields, it leaves that type out."
    />
    <details>
      <summary>The standard fields</summary>
      <pre class="mono small standard-fields">{AS_TEXT.queryFields.write(DEFAULT_QUERY_FIELDS)}</pre>
    </details>
  </>
);
