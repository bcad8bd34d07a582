/** A defanged dot, colon or at-sign, or a slash that a line may break after. */
const JOINT = /(\[(?:[.:@]|:\/\/)\]|\/+)/;

function Joint({ text }: { text: string }) {
  if (!text.startsWith('[')) return <span class="joint">{text}</span>;
  return (
    <>
      <span class="fang">[</span>
      {text.slice(1, -1)}
      <span class="fang joint">]</span>
    </>
  );
}

/** Text that is defanged already. Its brackets are faint, and it breaks between its parts. A copy of it is unchanged. */
export const Defanged = ({ text }: { text: string }) => (
  <>{text.split(JOINT).map((piece, at) => (at % 2 === 0 ? piece : <Joint key={at} text={piece} />))}</>
);
