import { Panel } from '@/components/shell/panel';
import { mount } from '@/components/ui/mount';

mount(Panel);
