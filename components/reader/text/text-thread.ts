// Unpacks and parses a file in a thread of its own, since the parsers cannot pause.

import { expose } from 'comlink';
import { attempt } from '@/utils/base/attempt';
import { readAsText } from '@/utils/reader/office/read-file';

const read = (file: File) => attempt(() => readAsText(file));

export type TextThread = typeof read;

expose(read);
