import { Popup } from '@/components/shell/popup';
import { mount } from '@/components/ui/mount';

mount(Popup);
