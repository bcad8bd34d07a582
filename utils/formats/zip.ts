// fflate checks neither a member's checksum nor its size, so zip.js reads zip files.
import { BlobReader, BlobWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { fail } from '../base/failure';

export interface Member {
  name: string;
  /** The inflated size that the zip states. Reading fails as soon as the member proves larger. */
  size: number;
  read: () => Promise<Blob>;
}

/** What an operating system adds to a zip. */
const LITTER = /(?:^|\/)(?:__MACOSX\/|\.DS_Store$|Thumbs\.db$)/;

const refuse = () => fail('damaged', 'its zip data is corrupt or truncated');

export async function membersOfZip(file: Blob, mostMembers: number): Promise<Member[]> {
  const zip = new ZipReader(new BlobReader(file), { useWebWorkers: false, checkSignature: true });
  const entries = zip.getEntriesGenerator();
  const members: Member[] = [];
  for (let seen = 0; ; seen++) {
    const { done, value: entry } = await entries.next().catch(refuse);
    if (done) return members;
    if (seen === mostMembers) fail('too-large', 'The zip', mostMembers, 'files');
    if (entry.directory || LITTER.test(entry.filename)) continue;
    if (entry.encrypted) fail('bad-input', 'This zip has a password. Unpack it first.');
    members.push({
      name: entry.filename,
      size: entry.uncompressedSize,
      read: () => entry.getData<Blob>(new BlobWriter()).catch(refuse),
    });
  }
}
