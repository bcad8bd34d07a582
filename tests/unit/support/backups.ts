import { restoreBackup } from '../../../utils/cases/backup/restore';
import { writeBackup } from '../../../utils/cases/backup/write';

export const wholeBackupText = async () => (await writeBackup()).text();

/** Without who saved it and when, so that equal data gives equal text. */
export const backupText = async () => (await wholeBackupText()).replace(/"saved":.*?(?="settings":)/, '');

export const restoreText = (text) => restoreBackup(new Blob([text]));
