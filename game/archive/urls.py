from django.urls import path

from game.archive import views

urlpatterns = [
    path("campaigns/import/", views.import_file, name="import-campaign"),
    path("campaigns/<int:campaign_id>/export.json", views.export_campaign, name="export-campaign"),
    path("campaigns/damaged/<int:damaged_id>/", views.damaged_campaign, name="damaged-campaign"),
]
