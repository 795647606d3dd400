from django.urls import include, path, re_path

from games.replay import views
from games.replay.deals import views as deals

either_kind = [
    path("replay/", views.replay, name="replay"),
    path("review/", views.review, name="review"),
    path("shuffles/", views.shuffles, name="shuffles"),
]

app_name = "replay"
urlpatterns = [
    path("tables/<table:table_id>/record.json", views.record, name="record"),
    path("tables/<table:table_id>/", include(either_kind)),
    path("tables/<table:table_id>/deals/<int:number>/", deals.all_hands, name="deal"),
    path("tables/<table:table_id>/deals/<int:number>/review/", deals.review, name="deal_review"),
    path("tables/<table:table_id>/deals/<int:number>/again/", deals.retry, name="retry"),
    path("records/", views.upload, name="upload"),
    re_path(
        "^records/(?P<upload_id>[0-9a-f]{20})/",
        include([*either_kind, path("record.json", views.uploaded_record, name="record")]),
    ),
]
