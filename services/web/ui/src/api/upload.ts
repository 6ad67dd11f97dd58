import { refusalOf } from "./client";

interface Options {
  fields?: Record<string, string>;
  onProgress?: (fraction: number) => void;
}

/** Posts files as a form. Not through fetch, which cannot tell how much has been sent. */
export function upload<T>(
  address: string,
  files: File[],
  { fields = {}, onProgress }: Options = {},
): Promise<T> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  for (const file of files) form.append("file", file);
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", address);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onloadend = () => {
      if (request.status >= 200 && request.status < 300) resolve(request.response as T);
      else reject(refusalOf(request.response));
    };
    request.send(form);
  });
}

export const caseAddress = (caseId: string) => `/api/v1/cases/${encodeURIComponent(caseId)}`;
