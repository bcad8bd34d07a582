// Finds the programs that the demo and the tests drive, and installs them where that can be done unasked.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const onPath = (names: string[]) =>
  names
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));

const run = (command: string) => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;

function installWithApt(debianPackage: string) {
  const canInstall = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  return (
    canInstall && run(`apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${debianPackage}`)
  );
}

/** The path of a program, after installing it if this is Debian and we are root. */
export const findProgram = (names: string[], debianPackage: string) =>
  onPath(names) ?? (installWithApt(debianPackage) ? onPath(names) : undefined);

/** Branded Chrome is not looked for, as it no longer loads an extension from the command line. */
export function findChromium(): string {
  const { SPOOR_CHROMIUM: chosen } = process.env;
  if (chosen && !existsSync(chosen)) throw new Error(`SPOOR_CHROMIUM names ${chosen}, which does not exist.`);
  const names = ['chromium', 'chromium-browser'];
  const playwrights = () => [chromium.executablePath()].find((path) => existsSync(path));
  const install = 'npx playwright install chromium';
  const found =
    chosen || (onPath(names) ?? playwrights() ?? findProgram(names, 'chromium') ?? (run(install) && playwrights()));
  if (!found) throw new Error(`No Chromium was found. Set SPOOR_CHROMIUM to one, or install it with: ${install}`);
  return found;
}
