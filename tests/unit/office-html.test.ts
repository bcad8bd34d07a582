import { describe, expect, it } from 'vitest';
import { readHtml } from '../../utils/reader/office/html';

const linksIn = (html) => {
  const { text, links } = readHtml(html);
  return links.map(({ kind, target, start, end }) => [kind, target, text.slice(start, end)]);
};

describe('HTML as text', () => {
  it.each([
    ['joins inline elements', '<b>evil</b>.<wbr><i>exa</i>mple', 'evil.example'],
    ['parts blocks', '<div>a.example</div><div>b.example</div><p>c</p>', 'a.example\nb.example\n\nc'],
    ['parts cells', '<table><tr><td>a<td> b <tr><td>c</table>', 'a\tb\t\nc'],
    ['keeps a blank line', 'a<br>b<br><br>c', 'a\nb\n\nc'],
    ['decodes entities', 'a&#46;example &amp;\n  b&period;example', 'a.example & b.example'],
    ['keeps preformatted text', '<pre>a\r\n  <b>b</b></pre>', 'a\n  b'],
    ['keeps a hidden block', '<div style="display:none">a.example</div>b', 'a.example\nb'],
    ['moves hidden words out of a value', 'ev<span hidden>x<b>y</b></span>il.example<br>b', 'evil.example\nxy\nb'],
    ['leaves code out', '<style>a.b{}</style><script>c.d("<p>")</script>e<!-- f -->', 'e'],
    ['reads a file that is cut short', '<p>a<a href="https://b.exa', 'a'],
  ])('%s', (_, html, text) => expect(readHtml(html).text).toBe(text));

  it('gives each link its text, and each resource an empty span', () => {
    const html = `<meta http-equiv=Refresh content="0; URL='https://r.example/'"><script src=//s.example/a.js></script>
      <style>p{background:url("https://c.example/")}</style>
      <p>See <a href=" https://a.example/?a=1&amp;b "> the <b>bank</b> </a> now<img src=https://i.example/p><img src=cid:1>
      <a href=#top>top</a><a href=/own>own</a><a href="ht&#10;tps:\\\\b.example">one<a href=mailto:m@m.example>two</a>
      <form action=https://f.example/></form><iframe src=https://w.example/></iframe>
      <!--[if mso]><v:roundrect href="https://o.example/">Pay</v:roundrect><![endif]-->`;
    expect(linksIn(html)).toEqual([
      ['refresh', 'https://r.example/', ''],
      ['script', 'https://s.example/a.js', ''],
      ['resource', 'https://c.example/', ''],
      ['link', 'https://a.example/?a=1&b', 'the bank'],
      ['image', 'https://i.example/p', ''],
      ['link', 'https://b.example/', 'one'],
      ['link', 'mailto:m@m.example', 'two'],
      ['form', 'https://f.example/', ''],
      ['frame', 'https://w.example/', ''],
      ['link', 'https://o.example/', ''],
    ]);
  });

  it.each([
    ['\\\\203.0.113.8\\share', 'file://203.0.113.8/share'],
    ['www.bad.example/a', 'http://www.bad.example/a'],
  ])('reads the link %s as a mail program does', (href, target) => {
    expect(linksIn(`<a href="${href}">x</a>`)[0]).toContain(target);
  });

  it('lets only an anchor cover text', () => {
    const { links } = readHtml('<a href=https://a.example/>one <x href=https://b.example/>two</x></a>');
    expect(links).toMatchObject([
      { start: 0, end: 7 },
      { start: 3, end: 3 },
    ]);
  });

  it('completes an address from the base', () => {
    expect(linksIn('<base href=https://b.example/a/><a href=pay>x</a>')).toEqual([
      ['link', 'https://b.example/a/pay', 'x'],
    ]);
  });

  it('does not repeat a huge base in each link', () => {
    const [[, target]] = linksIn(`<base href=https://b.example/${'a'.repeat(9000)}/><a href=pay>x</a>`);
    expect(target).toBe('https://b.example/pay');
  });

  it('keeps the code apart', () => {
    expect(readHtml('<body onload="a()"><script>b()</script><!-- c -->').code).toBe('a()\nb()\nc');
  });

  it('refuses deep nesting', () => {
    expect(readHtml(`${'<div>'.repeat(1000)}a`).text).toBe('a');
    expect(() => readHtml('<div>'.repeat(1001))).toThrow('nested too deeply: the limit is 1,000 levels');
  });
});
