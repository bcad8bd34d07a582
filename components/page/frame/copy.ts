function copyByCommand(text: string): boolean {
  let isFilled = false;
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopImmediatePropagation();
    isFilled = true;
  };
  window.addEventListener('copy', fill, true);
  const isCopied = document.execCommand('copy');
  window.removeEventListener('copy', fill, true);
  return isCopied && isFilled;
}

/** Gives whether it worked. A page over plain HTTP has no `navigator.clipboard`, and a page's policy can forbid it. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The command throws in a document that is not HTML.
    return !(document instanceof XMLDocument) && copyByCommand(text);
  }
}
