import { METHODS } from '@/utils/reader/mail/authentication';
import type { Sheet } from '@/utils/reader/mail/sheet';
import { Section } from '../../ui/section';
import { MailText } from './mail-text';

/** A pass gets no colour: whoever registers a domain can make it pass. */
const toneOf = (result: string) => (/fail|error|policy/.test(result) ? 'warning' : '');

export function Authentication({ statements }: Pick<Sheet, 'statements'>) {
  return (
    <Section title="Authentication" aside="As the headers state it. Spoor verifies nothing.">
      <table class="mail-table">
        <tbody>
          {METHODS.map((method) => {
            const stated = statements.filter((each) => each.method === method);
            if (stated.length === 0) {
              return (
                <tr key={method}>
                  <th scope="row">{method}</th>
                  <td class="soft" colSpan={3}>
                    Not stated
                  </td>
                </tr>
              );
            }
            return stated.map(({ result, checked, statedBy, header, isLow }, at) => (
              <tr key={checked}>
                <th scope="row">
                  <span class={at > 0 ? 'unseen' : undefined}>{method}</span>
                </th>
                <td class="mail-narrow">
                  <span class={`tag ${toneOf(result)}`}>{result.slice(0, 20)}</span>
                </td>
                <td>
                  <MailText of={checked} class="mono" />
                </td>
                <td class="soft">
                  {header}, by {statedBy ? <bdi class="mono">{statedBy}</bdi> : 'an unnamed server'}{' '}
                  {isLow && (
                    <span
                      class="tag warning"
                      title="It stands below the sending side’s relays, where a sender can write anything."
                    >
                      May be forged
                    </span>
                  )}
                </td>
              </tr>
            ));
          })}
        </tbody>
      </table>
    </Section>
  );
}
