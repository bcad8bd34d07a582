import { useState } from 'preact/hooks';
import { Button } from '../../ui/buttons';
import { FileInput, TextArea } from '../../ui/fields';
import { newList } from './destination';
import { ListReading } from './list-preview';
import { useRequests } from './use-requests';

export function ImportList() {
  const [pasted, setPasted] = useState('');
  const { requests, start } = useRequests<{ input: Blob | string; name: string }>();
  const read = (input: Blob | string, name: string) => start({ input, name });
  return (
    <>
      <FileInput
        label="Import a list"
        hint="Text or notes, a table or a workbook, a blocklist, JSON, XML, STIX or MISP. It may be in a gzip or a zip."
        onFile={async (file) => read(file, file.name.replace(/(?:\.\w{2,5})+$/, '') || 'List')}
      />
      <TextArea label="Or paste text" value={pasted} onChange={setPasted} />
      <div>
        <Button disabled={!pasted.trim()} onClick={() => read(pasted, 'Pasted list')}>
          Preview the text
        </Button>
      </div>

      {requests.map(({ key, request: { input, name }, ...handlers }) => (
        <ListReading key={key} input={input} destination={newList(name)} {...handlers} />
      ))}
    </>
  );
}
