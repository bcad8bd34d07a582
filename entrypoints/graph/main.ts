import { GraphPage } from '@/components/cases/graph/graph-page';
import { mount } from '@/components/shell/mount';

mount(GraphPage);
