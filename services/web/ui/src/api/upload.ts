import { refusalOf } from "./client";

/** Posts files as a form. Not through fetch, which cannot tell how much has been sent. */
export function upload<T>(
  address: string,
  files: File[],
  onProgress?: (fraction: number) => void,
): Promise<T> {
  const form = new FormData();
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
