"use client";

import type { ReactNode } from "react";
import { NotFound } from "../../shared/layout/detail.tsx";
import { SignedIn } from "./signed-in.tsx";

export function NotFoundPage(): ReactNode {
  return (
    <SignedIn>
      <NotFound />
    </SignedIn>
  );
}
