/** Every screen: its address, what draws it, and the page of the manual that its Help link opens. */
import type { ReactNode } from "react";
import type { RouteObject } from "react-router";

import { AccountPage } from "../account/AccountPage";
import { PreviewPage } from "../ai/PreviewPage";
import { RunPage } from "../ai/RunPage";
import { RunsPage } from "../ai/RunsPage";
import { AssessmentPage } from "../assessment/AssessmentPage";
import { SignOffsPage } from "../assessment/SignOffsPage";
import { CaseLayout } from "../cases/CaseLayout";
import { CasesPage } from "../cases/CasesPage";
import { CommentsPage } from "../comments/CommentsPage";
import { EvidencePage } from "../evidence/EvidencePage";
import { GuidelinesPage } from "../guidelines/GuidelinesPage";
import { HistoryPage } from "../history/HistoryPage";
import { ImpactPage } from "../impact/ImpactPage";
import { InboxPage } from "../inbox/InboxPage";
import { RegistersPage } from "../registers/RegistersPage";
import { PlanPage } from "../review/PlanPage";
import { ReviewPage } from "../review/ReviewPage";
import { SettingsPage } from "../settings/SettingsPage";
import { StatusPage } from "../status/StatusPage";
import { Workbench } from "../workbench/Workbench";
import { Nowhere } from "./Nowhere";

const screen = (path: string, element: ReactNode, help: string): RouteObject => ({
  ...(path ? { path } : { index: true }),
  element,
  handle: { help },
});

export const SCREENS: RouteObject[] = [
  screen("", <CasesPage />, "tutorial"),
  screen("inbox", <InboxPage />, "notifications"),
  screen("account", <AccountPage />, "people"),
  screen("guidelines", <GuidelinesPage />, "guidelines"),
  {
    path: "cases/:caseId",
    element: <CaseLayout />,
    children: [
      screen("", <Workbench />, "workbench"),
      screen("evidence", <EvidencePage />, "evidence"),
      screen("registers", <RegistersPage />, "registers"),
      screen("review", <ReviewPage />, "approver"),
      screen("plans/:planId", <PlanPage />, "approval"),
      screen("ai-review", <RunsPage />, "ai-review"),
      screen("ai-review/new", <PreviewPage />, "ai-review"),
      screen("ai-review/:runId", <RunPage />, "ai-review"),
      screen("comments", <CommentsPage />, "comments"),
      screen("status", <StatusPage />, "status"),
      screen("impact", <ImpactPage />, "impact"),
      screen("assessment", <AssessmentPage />, "assessor"),
      screen("assessment/sign-offs", <SignOffsPage />, "assessment"),
      screen("history", <HistoryPage />, "reports"),
      screen("settings", <SettingsPage />, "people"),
    ],
  },
  screen("*", <Nowhere />, "index"),
];
