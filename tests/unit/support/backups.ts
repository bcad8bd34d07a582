import { restoreBackup } from '../../../utils/cases/backup/restore';
import { writeBackup } from '../../../utils/cases/backup/write';

export const backupText = async () => (await writeBackup()).text();

export const restoreText = (text) => restoreBackup(new Blob([text]));
