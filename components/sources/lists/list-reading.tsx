import { useEffect, useState } from 'preact/hooks';
import type { Progress } from '@/utils/sources/lists/read-list';
import { FailureNotice } from '../../ui/notice';
import { useLoaded } from '../../ui/use-loaded';
import type { Destination } from './destination';
import { ListPreview } from './list-preview';
import { ListReader } from './list-reader';
import { WorkProgress } from './work-progress';

interface Props {
  input: Blob | string;
  destination: Destination;
  onAccept: () => void;
  onDone: () => void;
}

/** One file, from reading it to storing it. Taking it off the screen stops the work. */
export function ListReading({ input, destination, onAccept, onDone }: Props) {
  const [reader] = useState(() => new ListReader());
  const [progress, setProgress] = useState<Progress>({ done: 0 });
  const { value: preview, failure } = useLoaded(() => reader.read(input, setProgress), []);
  useEffect(() => () => reader.close(), []);
  if (failure) return <FailureNotice failure={failure} />;
  if (!preview) return <WorkProgress verb="Reading" progress={progress} onCancel={onDone} />;
  return (
    <ListPreview reader={reader} preview={preview} destination={destination} onAccept={onAccept} onDone={onDone} />
  );
}
