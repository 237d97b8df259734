// 1.6 ships types, but its binary crashes Node 20.
declare module "fs-native-extensions" {
  export function tryLock(descriptor: number): boolean;
  export function waitForLock(descriptor: number, options?: { shared: boolean }): Promise<void>;
}
