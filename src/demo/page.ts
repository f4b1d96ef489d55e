// The parts of index.html that the playground writes to.

export function byId<Element extends HTMLElement>(id: string): Element {
  return document.getElementById(id) as Element;
}

/** Milliseconds for which good news shows. An error stays until it is clicked or replaced. */
const NOTICE_TIME = 7000;
let noticeTimer = 0;

/** Shows a message over the plan. `progress`, from 0 to 1, adds a bar; NaN adds one with no end. An empty text hides it. */
export function notify(text: string, { isError = false, progress = -1 } = {}): void {
  const notice = byId('notice');
  byId('message').textContent = text;
  const bar = byId<HTMLProgressElement>('progress');
  bar.hidden = progress < 0;
  if (progress >= 0) bar.value = progress;
  else bar.removeAttribute('value');
  notice.hidden = text === '';
  notice.classList.toggle('error', isError);
  notice.onclick = () => notify('');
  clearTimeout(noticeTimer);
  if (!isError && progress < 0 && text) noticeTimer = window.setTimeout(() => notify(''), NOTICE_TIME);
}

/** Calls `open` with the files that the user drops on the page, or picks. */
export function listenForFiles(open: (files: File[]) => void): void {
  const picker = byId<HTMLInputElement>('picker');
  byId('open').onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.length) open([...picker.files]);
    // Or picking the same file again would be no change.
    picker.value = '';
  };
  const curtain = byId('curtain');
  addEventListener('dragenter', ({ dataTransfer }) => {
    curtain.hidden = !dataTransfer?.types.includes('Files');
  });
  curtain.ondragleave = () => {
    curtain.hidden = true;
  };
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    curtain.hidden = true;
    if (event.dataTransfer?.files.length) open([...event.dataTransfer.files]);
  });
}
