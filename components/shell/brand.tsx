import { SampleTag } from '../values/tags';
import { useWorkspace } from '../workspace/workspace';

export function Brand() {
  return (
    <div class="line keep">
      <img src="/icon/48.png" alt="" width={20} height={20} />
      <h1 class="dispensable">Spoor</h1>
      <SampleTag sample={useWorkspace().hasSample} />
    </div>
  );
}
