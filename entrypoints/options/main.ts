import { Options } from '@/components/settings/options';
import { mount } from '@/components/ui/mount';

mount(Options);
