from django.contrib.auth.decorators import login_not_required
from django.urls import path

from game.accounts import data_views, views

urlpatterns = [
    path("accounts/", views.show_account, name="account"),
    path("accounts/signup/", views.sign_up, name="signup"),
    path("accounts/login/", views.LogIn.as_view(), name="login"),
    path("accounts/logout/", login_not_required(views.LogOut.as_view()), name="logout"),
    path("accounts/password/", views.change_password, name="password_change"),
    path("accounts/data/", data_views.download_data, name="account-data"),
    path("accounts/import/", data_views.restore_data, name="restore-data"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
]
