from core.jobs import every
from ratings import flows


@every(flows.RENEWED_EVERY, "ratings.survey_flows")
def survey_flows() -> None:
    flows.make_survey()
