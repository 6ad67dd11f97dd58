import { QueryClientProvider } from "@tanstack/react-query";
import { Compass } from "lucide-react";
import { BrowserRouter, Link, Route, Routes } from "react-router";

import { AccountPage } from "../account/AccountPage";
import { Session } from "../account/Session";
import { PreviewPage } from "../ai/PreviewPage";
import { RunPage } from "../ai/RunPage";
import { RunsPage } from "../ai/RunsPage";
import { cache } from "../api/cache";
import { AssessmentPage } from "../assessment/AssessmentPage";
import { SignOffsPage } from "../assessment/SignOffsPage";
import { CaseLayout } from "../cases/CaseLayout";
import { CasesPage } from "../cases/CasesPage";
import { CommentsPage } from "../comments/CommentsPage";
import { Empty } from "../controls/Empty";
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
import { Crash } from "./Crash";

export function App() {
  return (
    <Crash>
      <QueryClientProvider client={cache}>
        {/* The selection is in the address, and must change in the same render as the rest. */}
        <BrowserRouter useTransitions={false}>
          <Session>
            <Routes>
              <Route index element={<CasesPage />} />
              <Route path="inbox" element={<InboxPage />} />
              <Route path="account" element={<AccountPage />} />
              <Route path="guidelines" element={<GuidelinesPage />} />
              <Route path="cases/:caseId" element={<CaseLayout />}>
                <Route index element={<Workbench />} />
                <Route path="status" element={<StatusPage />} />
                <Route path="review" element={<ReviewPage />} />
                <Route path="plans/:planId" element={<PlanPage />} />
                <Route path="ai-review" element={<RunsPage />} />
                <Route path="ai-review/new" element={<PreviewPage />} />
                <Route path="ai-review/:runId" element={<RunPage />} />
                <Route path="evidence" element={<EvidencePage />} />
                <Route path="registers" element={<RegistersPage />} />
                <Route path="impact" element={<ImpactPage />} />
                <Route path="assessment" element={<AssessmentPage />} />
                <Route path="assessment/sign-offs" element={<SignOffsPage />} />
                <Route path="comments" element={<CommentsPage />} />
                <Route path="history" element={<HistoryPage />} />
                <Route path="settings" element={<SettingsPage />} />
              </Route>
              <Route path="*" element={<Nowhere />} />
            </Routes>
          </Session>
        </BrowserRouter>
      </QueryClientProvider>
    </Crash>
  );
}

function Nowhere() {
  return (
    <main>
      <Empty icon={<Compass />} title="There is no such page">
        <Link to="/">Go to your cases</Link>
      </Empty>
    </main>
  );
}
