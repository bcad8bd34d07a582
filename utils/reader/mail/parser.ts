// postal-mime leaves out three things that triage needs, and has no option for them, so this overrides its private
// methods. Any release may change those, which is why package.json pins an exact version. Before you raise it, compare
// the types below with its source, and run tests/unit/mail.test.ts.

import PostalMime, { type Attachment, type PostalMimeOptions } from 'postal-mime';

interface Header {
  parsed: { value: string; params: Record<string, string | undefined> };
}

interface MimeNode {
  contentType: Header & { multipart: string | false };
  contentDisposition: Header;
  childNodes: MimeNode[];
  content: ArrayBuffer | null;
}

interface Internals extends PostalMime {
  attachments: Attachment[];
  isInlineTextNode(node: MimeNode): boolean;
  collectNode(node: MimeNode, ...context: unknown[]): Promise<void>;
  collectAttachment(node: MimeNode, content: ArrayBuffer, ...context: unknown[]): void;
}

export class Parser extends (PostalMime as unknown as new (options: PostalMimeOptions) => Internals) {
  /** Some parts were taken for one text, in whatever encoding each has. */
  hasLostBoundary = false;

  override collectNode(node: MimeNode, ...context: unknown[]) {
    const { contentType, contentDisposition, childNodes, content } = node;
    // Its boundary never comes, and all that it holds would be dropped.
    if (contentType.multipart && childNodes.length === 0) {
      this.hasLostBoundary ||= Boolean(content?.byteLength);
      contentType.multipart = false;
      contentType.parsed.value = 'text/plain';
    }
    // A text with a name joins the body, but a mail program offers it as a file too.
    const name = contentDisposition.parsed.params.filename || contentType.parsed.params.name;
    if (name && content && this.isInlineTextNode(node)) this.collectAttachment(node, content);
    return super.collectNode(node, ...context);
  }

  /** An invitation would be encoded anew, and so get other hashes. */
  override collectAttachment(node: MimeNode, content: ArrayBuffer, ...context: unknown[]) {
    super.collectAttachment(node, content, ...context);
    Object.assign(this.attachments.at(-1) ?? {}, { content });
  }
}
