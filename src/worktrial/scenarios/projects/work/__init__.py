"""The scenarios, one file for each."""

from worktrial.scenarios.projects.model.project import Project
from worktrial.scenarios.projects.work.close_billing import CloseBilling
from worktrial.scenarios.projects.work.honest_forecast import HonestForecast
from worktrial.scenarios.projects.work.kept_promises import KeptPromises
from worktrial.scenarios.projects.work.leavers_deals import LeaversDeals
from worktrial.scenarios.projects.work.outage_credits import OutageCredits
from worktrial.scenarios.projects.work.price_review import PriceReview
from worktrial.scenarios.projects.work.refund_desk import RefundDesk
from worktrial.scenarios.projects.work.report_schedule import ReportSchedule
from worktrial.scenarios.projects.work.safe_renewals import SafeRenewals
from worktrial.scenarios.projects.work.service_reviews import ServiceReviews
from worktrial.scenarios.projects.work.triage_desk import TriageDesk
from worktrial.scenarios.projects.work.workspace_review import WorkspaceReview

_ALL: tuple[Project, ...] = (
    OutageCredits(),
    PriceReview(),
    LeaversDeals(),
    WorkspaceReview(),
    SafeRenewals(),
    CloseBilling(),
    HonestForecast(),
    KeptPromises(),
    TriageDesk(),
    RefundDesk(),
    ReportSchedule(),
    ServiceReviews(),
)
PROJECTS = {project.name: project for project in _ALL}
