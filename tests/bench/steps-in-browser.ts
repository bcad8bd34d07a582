// Runs in a view, where it clicks as a user would. Firefox allows nothing but scripts there, and has no long-task API.

const PAUSE = 4;
const PATIENCE = 300_000;

async function until(find, what) {
  for (const end = performance.now() + PATIENCE; performance.now() < end; ) {
    const found = find();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
  }
  throw new Error(`Never came: ${what}. The view says: ${document.body.textContent.slice(0, 2000)}`);
}

const control = (selector, name) =>
  until(
    () =>
      [...document.querySelectorAll(`${selector}:enabled`)].findLast(
        (each) => (each.ariaLabel ?? (each.labels[0] ?? each).textContent) === name && each.checkVisibility(),
      ),
    name,
  );

/** The latest file that the view gave. None is left in the user's folder. */
let downloaded;
HTMLAnchorElement.prototype.click = () => {};
URL.createObjectURL = (blob) => {
  downloaded = blob;
};

const STEPS = {
  press: async (name) => (await control('button', name)).click(),
  see: (text) => until(() => document.body.textContent.includes(text), text),
  find: (selector) => until(() => document.querySelector(selector), selector),
  async fill([name, value]) {
    Object.assign(await control('input', name), { value }).dispatchEvent(new Event('input'));
    await new Promise((resolve) => setTimeout(resolve));
  },
  async download(name) {
    downloaded = undefined;
    await STEPS.press(name);
    await until(() => downloaded, name);
  },
  async choose([name, content = downloaded]) {
    const chosen = new DataTransfer();
    chosen.items.add(new File([content], name));
    const input = await STEPS.find('[type=file]:enabled');
    Object.assign(input, { files: chosen.files }).dispatchEvent(new Event('change', { bubbles: true }));
  },
};

/** Gives the time of all the steps, and the longest for which a timer was held up meanwhile. */
export async function run(steps) {
  const started = performance.now();
  let [last, longest] = [started, 0];
  function tick() {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }
  const ticking = setInterval(tick, PAUSE);
  for (const [kind, given] of steps.flatMap(Object.entries)) await STEPS[kind](given);
  clearInterval(ticking);
  tick();
  return { time: performance.now() - started, longest };
}
