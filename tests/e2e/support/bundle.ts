import { build } from 'vite';

/** A module as a script that sets the global `name`. */
export async function bundle(entry, name, config = {}) {
  const lib = { entry, name, formats: ['iife'] };
  const [{ output }] = await build({ configFile: false, logLevel: 'silent', build: { write: false, lib }, ...config });
  return output[0].code;
}
