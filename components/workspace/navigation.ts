import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Route } from '@/utils/worker/panel/route';

/** With `replace`, going back skips the current view. */
export const Navigation = createContext<(route: Route, replace?: boolean) => void>(() => {});

export const useGo = () => useContext(Navigation);
